package dev.rejoin.wire.gamespy;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Reads a binary message. Numbers are big-endian. Reading past the end throws a {@link BufferUnderflowException}. */
public final class ByteReader {
    private final IntSupplier source;
    /** @param source gives a byte at a time, and -1 at the end */
    public ByteReader(IntSupplier source) {
        this.source = source;
    }

    public static ByteReader of(byte[] bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        return new ByteReader(() -> buffer.hasRemaining() ? buffer.get() & 0xff : -1);
    }

    /** Empty if the bytes end before the message does, or if the reader gives null. */
    public static <T> Optional<T> parse(byte[] bytes, Function<ByteReader, @Nullable T> reader) {
        try {
            return Optional.ofNullable(reader.apply(of(bytes)));
        } catch (BufferUnderflowException tooShort) {
            return Optional.empty();
        }
    }

    /** The IPv4 address that has these 32 bits. */
    public static InetAddress ipOf(int bits) {
        try {
            return InetAddress.getByAddress(new ByteWriter().i32(bits).toBytes());
        } catch (UnknownHostException e) {
            throw new AssertionError(e);
        }
    }

    public int u8() {
        int value = source.getAsInt();
        if (value < 0) {
            throw new BufferUnderflowException();
        }
        return value;
    }

    public int u16() {
        return (u8() << 8) | u8();
    }

    public int i32() {
        return (u16() << 16) | u16();
    }

    public String text(int length) {
        StringBuilder text = new StringBuilder();
        while (text.length() < length) {
            text.append((char) u8());
        }
        return text.toString();
    }
    /** Text up to a NUL. */
    public String string() {
        StringBuilder text = new StringBuilder();
        for (int next = u8(); next != 0; next = u8()) {
            text.append((char) next);
        }
        return text.toString();
    }
    /** Strings up to an empty one. */
    public List<String> strings() {
        List<String> strings = new ArrayList<>();
        for (String next = string(); !next.isEmpty(); next = string()) {
            strings.add(next);
        }
        return strings;
    }

    public String rest() {
        StringBuilder text = new StringBuilder();
        for (int next = source.getAsInt(); next >= 0; next = source.getAsInt()) {
            text.append((char) next);
        }
        return text.toString();
    }

    public InetAddress ip() {
        return ipOf(i32());
    }

    public InetSocketAddress address() {
        return new InetSocketAddress(ip(), u16());
    }
}
