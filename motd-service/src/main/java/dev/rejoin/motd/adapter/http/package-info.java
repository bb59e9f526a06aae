/** The controllers of the public HTTP API. */
@NullMarked
package dev.rejoin.motd.adapter.http;

import org.jspecify.annotations.NullMarked;
