/** Why a request is refused, in a form that any transport can send. */
@NullMarked
package dev.rejoin.contracts.error;

import org.jspecify.annotations.NullMarked;
