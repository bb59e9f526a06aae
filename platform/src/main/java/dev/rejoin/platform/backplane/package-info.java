/** Live state that every replica sees: records and event mailboxes. It may be lost at any time. */
@NullMarked
package dev.rejoin.platform.backplane;

import org.jspecify.annotations.NullMarked;
