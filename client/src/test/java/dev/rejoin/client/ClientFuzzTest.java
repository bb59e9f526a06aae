package dev.rejoin.client;

import dev.rejoin.fuzz.FuzzSuite;

class ClientFuzzTest extends FuzzSuite {}
