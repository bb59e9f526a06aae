package dev.rejoin.match;

import dev.rejoin.fuzz.FuzzSuite;

class MatchFuzzTest extends FuzzSuite {}
