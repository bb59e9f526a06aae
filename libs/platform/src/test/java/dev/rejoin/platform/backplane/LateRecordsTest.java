package dev.rejoin.platform.backplane;

class LateRecordsTest extends MemoryRecordsTest {
    @Override
    protected Backplane backplane() {
        return new LateBackplane(super.backplane());
    }
}
