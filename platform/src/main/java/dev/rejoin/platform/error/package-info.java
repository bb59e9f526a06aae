/** Why a request is refused, in a form that any transport can send. */
@NullMarked
package dev.rejoin.platform.error;

import org.jspecify.annotations.NullMarked;
