package dev.rejoin.gateway;

import dev.rejoin.fuzz.FuzzSuite;

class GatewayFuzzTest extends FuzzSuite {}
