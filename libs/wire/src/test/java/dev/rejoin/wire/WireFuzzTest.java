package dev.rejoin.wire;

import dev.rejoin.fuzz.FuzzSuite;

class WireFuzzTest extends FuzzSuite {
    @Override
    protected boolean shortPassUsesJazzer() {
        return true;
    }
}
