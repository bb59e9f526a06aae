/** The Actuator endpoints for admins. */
@NullMarked
package dev.rejoin.motd.adapter.admin;

import org.jspecify.annotations.NullMarked;
