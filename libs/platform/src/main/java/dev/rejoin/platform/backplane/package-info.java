/** Live state that every replica sees: records, event mailboxes and topics. It may be lost at any time. */
@NullMarked
package dev.rejoin.platform.backplane;

import org.jspecify.annotations.NullMarked;
