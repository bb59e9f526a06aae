/** The admin port: Actuator's endpoints behind a token, on a listener apart from the players' traffic. */
@NullMarked
package dev.rejoin.platform.admin;

import org.jspecify.annotations.NullMarked;
