package dev.rejoin.cli.doctor;

/** What a step saw, and what to change if that is wrong. */
record Finding(Verdict verdict, String seen, String advice) {
    enum Verdict {
        OK,
        SKIP,
        WARN,
        FAIL
    }

    static Finding ok(String seen) {
        return new Finding(Verdict.OK, seen, "");
    }

    static Finding skip(String reason) {
        return new Finding(Verdict.SKIP, reason, "");
    }

    static Finding warn(String seen, String advice) {
        return new Finding(Verdict.WARN, seen, advice);
    }

    static Finding fail(String seen, String advice) {
        return new Finding(Verdict.FAIL, seen, advice);
    }
}
