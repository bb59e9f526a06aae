/** The Actuator endpoints for admins. */
@NullMarked
package dev.rejoin.match.adapter.admin;

import org.jspecify.annotations.NullMarked;
