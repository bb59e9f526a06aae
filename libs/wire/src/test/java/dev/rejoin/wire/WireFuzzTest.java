package dev.rejoin.wire;

import dev.rejoin.fuzz.FuzzSuite;

class WireFuzzTest extends FuzzSuite {}
