/** The Actuator endpoints for admins. */
@NullMarked
package dev.rejoin.lobby.adapter.admin;

import org.jspecify.annotations.NullMarked;
