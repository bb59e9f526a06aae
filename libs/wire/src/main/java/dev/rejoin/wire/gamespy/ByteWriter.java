package dev.rejoin.wire.gamespy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Builds a binary message. Numbers are big-endian. */
public final class ByteWriter {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    public ByteWriter u8(int value) {
        out.write(value);
        return this;
    }

    public ByteWriter u16(int value) {
        return u8(value >> 8).u8(value);
    }

    public ByteWriter i32(int value) {
        return u16(value >> 16).u16(value);
    }

    public ByteWriter bytes(byte[] bytes) {
        out.writeBytes(bytes);
        return this;
    }

    public ByteWriter text(String text) {
        return bytes(text.getBytes(ISO_8859_1));
    }
    /** Text and the NUL that ends it. */
    public ByteWriter string(String text) {
        return text(text.replace('\0', ' ')).u8(0);
    }
    /** The protocols know only IPv4, so any other address goes as 0.0.0.0. */
    public ByteWriter ip(InetAddress ip) {
        return ip instanceof Inet4Address ? bytes(ip.getAddress()) : i32(0);
    }

    public ByteWriter address(InetSocketAddress address) {
        return ip(address.getAddress()).u16(address.getPort());
    }

    public int size() {
        return out.size();
    }

    public byte[] toBytes() {
        return out.toByteArray();
    }
}
