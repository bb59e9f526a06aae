/** Friends, blocks, and the presence that friends see. */
@NullMarked
package dev.rejoin.profile.friend;

import org.jspecify.annotations.NullMarked;
