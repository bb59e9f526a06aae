package dev.rejoin.platform.admin;

/** Something that an application needs and that all its replicas share. */
public record Dependency(String name, Check check) {
    /** Throws, within seconds, if the dependency does not answer. */
    @FunctionalInterface
    public interface Check {
        void run() throws Exception;
    }
}
