/** The HTTP edge of a service: who is asking, JSON in and out, and problem documents. */
@NullMarked
package dev.rejoin.platform.web;

import org.jspecify.annotations.NullMarked;
