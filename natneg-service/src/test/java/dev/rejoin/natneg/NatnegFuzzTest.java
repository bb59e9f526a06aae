package dev.rejoin.natneg;

import dev.rejoin.fuzz.FuzzSuite;

class NatnegFuzzTest extends FuzzSuite {}
