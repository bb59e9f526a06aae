package dev.rejoin.platform;

import dev.rejoin.fuzz.FuzzSuite;

class PlatformFuzzTest extends FuzzSuite {}
