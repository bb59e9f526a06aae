package dev.rejoin.profile;

import dev.rejoin.fuzz.FuzzSuite;

class ProfileFuzzTest extends FuzzSuite {}
