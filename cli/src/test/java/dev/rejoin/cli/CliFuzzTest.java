package dev.rejoin.cli;

import dev.rejoin.fuzz.FuzzSuite;

class CliFuzzTest extends FuzzSuite {}
