package dev.rejoin.contracts;

import dev.rejoin.fuzz.FuzzSuite;

class ContractsFuzzTest extends FuzzSuite {}
