/** The controllers of the public HTTP API. */
@NullMarked
package dev.rejoin.natneg.adapter.http;

import org.jspecify.annotations.NullMarked;
