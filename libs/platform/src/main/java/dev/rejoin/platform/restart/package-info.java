/** What must outlast a restart and cannot be left to the database. */
@NullMarked
package dev.rejoin.platform.restart;

import org.jspecify.annotations.NullMarked;
