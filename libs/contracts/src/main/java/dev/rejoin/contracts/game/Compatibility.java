package dev.rejoin.contracts.game;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The {@code compatibility} section of a game file. It informs people and {@code rejoin doctor}, and changes nothing in
 * how the game is served.
 *
 * @param evidence what was run, replayed or read
 * @param needs what a player needs beside the operator's hostnames, or nothing
 */
public record Compatibility(Proof proof, String evidence, String needs, Set<Service> services) {
    private static final int TEXT_LENGTH = 400;

    /** How far a game is proved to work, the strongest first. */
    public enum Proof {
        REAL_CODE_RUN,
        REAL_TRAFFIC_REPLAYED,
        SOURCE_READ,
        GUESSED;

        public String inWords() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    /** What a GameSpy title uses, beside reporting its hosts. */
    public enum Service {
        LIST_V1,
        LIST_V1_ENCTYPE2,
        LIST_V2,
        CHAT,
        NATNEG,
        PROFILES,
        STATS,
        CD_KEYS
    }

    static Compatibility read(YamlValue value) {
        YamlValue.Fields section = value.fields("proof", "evidence", "needs", "services");
        return new Compatibility(
                section.required("proof").constant(Proof.class),
                section.name("evidence", TEXT_LENGTH).orElse(""),
                section.name("needs", TEXT_LENGTH).orElse(""),
                section.list("services", "a service", Service.values().length).stream()
                        .map(service -> service.constant(Service.class))
                        .collect(Collectors.toUnmodifiableSet()));
    }
}
