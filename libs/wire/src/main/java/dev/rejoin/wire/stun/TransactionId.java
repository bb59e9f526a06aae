package dev.rejoin.wire.stun;

import java.util.random.RandomGenerator;

/** The 96 bits that tie a response to its request (RFC 8489, section 5). */
public record TransactionId(int high, long low) {

    /** Whoever guesses an id can forge its response, so a real client passes a {@code SecureRandom}. */
    public static TransactionId random(RandomGenerator random) {
        return new TransactionId(random.nextInt(), random.nextLong());
    }
}
