/** Durable state: a PostgreSQL database for each game, with a schema for each service. */
@NullMarked
package dev.rejoin.platform.db;

import org.jspecify.annotations.NullMarked;
