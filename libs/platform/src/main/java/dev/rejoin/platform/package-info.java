/** The beans and settings that every Rejoin application starts from. */
@NullMarked
package dev.rejoin.platform;

import org.jspecify.annotations.NullMarked;
