/** The controllers of the public HTTP API. */
@NullMarked
package dev.rejoin.lobby.adapter.http;

import org.jspecify.annotations.NullMarked;
