/** The Actuator endpoints for admins. */
@NullMarked
package dev.rejoin.profile.adapter.admin;

import org.jspecify.annotations.NullMarked;
