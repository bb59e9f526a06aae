package dev.rejoin.cli.doctor;

import java.io.IOException;

/** One stretch of a player's path. It creates nothing, and waits no longer than the walk's timeout. */
record DoctorStep(String name, Check check) {
    @FunctionalInterface
    interface Check {
        /** @throws IOException if an HTTP request gets no answer */
        Finding of(Examination examination) throws IOException;
    }
}
