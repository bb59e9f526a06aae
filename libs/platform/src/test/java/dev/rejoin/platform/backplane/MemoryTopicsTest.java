package dev.rejoin.platform.backplane;

import dev.rejoin.testkit.TopicsContract;

class MemoryTopicsTest extends TopicsContract {
    private final MemoryBackplane backplane = new MemoryBackplane();

    @Override
    protected Backplane backplane() {
        return backplane;
    }

    @Override
    protected void loseEverything() {
        backplane.clear();
    }
}
