/** What every command needs in order to talk to a person. */
@NullMarked
package dev.rejoin.cli.terminal;

import org.jspecify.annotations.NullMarked;
