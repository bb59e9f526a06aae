package dev.rejoin.platform.backplane;

class LateMailboxesTest extends MemoryMailboxesTest {
    @Override
    protected Backplane backplane() {
        return new LateBackplane(super.backplane());
    }
}
