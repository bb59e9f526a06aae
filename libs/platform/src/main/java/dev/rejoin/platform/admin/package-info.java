/** The admin port: Spring Boot's Actuator behind a token, apart from the players' traffic. */
@NullMarked
package dev.rejoin.platform.admin;

import org.jspecify.annotations.NullMarked;
