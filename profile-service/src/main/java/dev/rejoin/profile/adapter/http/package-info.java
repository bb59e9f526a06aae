/** The controllers of the public HTTP API. */
@NullMarked
package dev.rejoin.profile.adapter.http;

import org.jspecify.annotations.NullMarked;
