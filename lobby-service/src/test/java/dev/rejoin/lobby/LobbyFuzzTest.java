package dev.rejoin.lobby;

import dev.rejoin.fuzz.FuzzSuite;

class LobbyFuzzTest extends FuzzSuite {}
