/** The gateway's part of the admin port. */
@NullMarked
package dev.rejoin.gateway.admin;

import org.jspecify.annotations.NullMarked;
