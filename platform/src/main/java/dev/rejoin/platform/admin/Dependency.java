package dev.rejoin.platform.admin;

import java.util.Map;
import java.util.function.Supplier;

/** Something that an application needs and that all its replicas share. */
public record Dependency(String name, Check check, Supplier<Map<String, Object>> details) {
    public Dependency(String name, Check check) {
        this(name, check, Map::of);
    }

    /** It answers, but fails at some work. That must not keep a replica from becoming ready. */
    public static final class Impaired extends Exception {
        private static final long serialVersionUID = 1;

        public Impaired(Exception cause) {
            super(cause.getMessage(), cause);
        }
    }

    /** Throws, within seconds, if the dependency does not answer. */
    @FunctionalInterface
    public interface Check {
        void run() throws Exception;
    }
}
