package dev.rejoin.wire.stun;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.wire.stun.StunMessage.BindingError;
import dev.rejoin.wire.stun.StunMessage.BindingRequest;
import dev.rejoin.wire.stun.StunMessage.BindingSuccess;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Datagrams to Binding messages and back, for servers and clients, without authentication (RFC 8489). */
public final class StunCodec {

    /** Anything longer is junk: STUN over UDP has to fit the path's MTU (section 6.1). */
    public static final int MAX_DATAGRAM_BYTES = 1500;

    private static final int BINDING_REQUEST = 0x0001;
    private static final int BINDING_SUCCESS = 0x0101;
    private static final int BINDING_ERROR = 0x0111;

    private static final int ERROR_CODE = 0x0009;
    private static final int UNKNOWN_ATTRIBUTES = 0x000A;
    private static final int XOR_MAPPED_ADDRESS = 0x0020;
    private static final int FIRST_OPTIONAL_ATTRIBUTE = 0x8000;

    /** The comprehension-required attributes of section 18.3. Those that we have no use for are ignored. */
    private static final Set<Integer> KNOWN_ATTRIBUTES = Set.of(
            0x0001, // MAPPED-ADDRESS
            0x0006, // USERNAME
            0x0014, // REALM
            0x0015, // NONCE
            0x001D, // PASSWORD-ALGORITHM
            0x001E, // USERHASH
            StunFrame.MESSAGE_INTEGRITY,
            StunFrame.MESSAGE_INTEGRITY_SHA256,
            ERROR_CODE,
            UNKNOWN_ATTRIBUTES,
            XOR_MAPPED_ADDRESS);

    private StunCodec() {}

    /**
     * Reads the buffer's remaining bytes as one datagram, without moving its position or keeping hold of it.
     *
     * @return nothing for junk, a wrong FINGERPRINT, an indication or another method; it never throws
     */
    public static Optional<StunMessage> decode(ByteBuffer datagram) {
        return StunFrame.read(datagram).flatMap(StunCodec::interpret);
    }

    /** Writes one datagram, with a FINGERPRINT. A request's unknown attributes go out with empty values. */
    public static byte[] encode(StunMessage message) {
        Map<Integer, ByteBuffer> attributes = new LinkedHashMap<>();
        int type;
        if (message instanceof BindingSuccess success) {
            type = BINDING_SUCCESS;
            attributes.put(XOR_MAPPED_ADDRESS, XorAddress.write(success.mappedAddress(), success.transaction()));
        } else if (message instanceof BindingError error) {
            type = BINDING_ERROR;
            attributes.put(ERROR_CODE, writeErrorCode(error));
            if (!error.unknownAttributes().isEmpty()) {
                attributes.put(UNKNOWN_ATTRIBUTES, writeTypes(error.unknownAttributes()));
            }
        } else {
            type = BINDING_REQUEST;
            for (int unknown : ((BindingRequest) message).unknownAttributes()) {
                attributes.put(unknown, ByteBuffer.allocate(0));
            }
        }
        return new StunFrame(type, message.transaction(), attributes).write();
    }

    private static Optional<StunMessage> interpret(StunFrame frame) {
        List<Integer> unknown = new ArrayList<>();
        for (int type : frame.attributes().keySet()) {
            if (type < FIRST_OPTIONAL_ATTRIBUTE && !KNOWN_ATTRIBUTES.contains(type)) {
                unknown.add(type);
            }
        }
        if (frame.type() == BINDING_REQUEST) {
            return Optional.of(new BindingRequest(frame.transaction(), unknown));
        }
        if (!unknown.isEmpty()) {
            // A response that cannot be understood in full is discarded (sections 6.3.3 and 6.3.4).
            return Optional.empty();
        }
        return switch (frame.type()) {
            case BINDING_SUCCESS -> readSuccess(frame);
            case BINDING_ERROR -> readError(frame);
            default -> Optional.empty();
        };
    }

    private static Optional<StunMessage> readSuccess(StunFrame frame) {
        return Optional.ofNullable(frame.attributes().get(XOR_MAPPED_ADDRESS))
                .flatMap(value -> XorAddress.read(value, frame.transaction()))
                .map(address -> new BindingSuccess(frame.transaction(), address));
    }

    private static Optional<StunMessage> readError(StunFrame frame) {
        ByteBuffer value = frame.attributes().get(ERROR_CODE);
        if (value == null || value.remaining() < 4) {
            return Optional.empty();
        }
        int hundreds = value.get(2) & 0x07;
        int number = Byte.toUnsignedInt(value.get(3));
        if (hundreds < 3 || hundreds > 6 || number > 99) {
            return Optional.empty();
        }
        String reason = UTF_8.decode(value.slice(4, value.remaining() - 4)).toString();
        List<Integer> unknown = readTypes(frame.attributes().getOrDefault(UNKNOWN_ATTRIBUTES, ByteBuffer.allocate(0)));
        return Optional.of(new BindingError(frame.transaction(), hundreds * 100 + number, reason, unknown));
    }

    private static ByteBuffer writeErrorCode(BindingError error) {
        byte[] reason = error.reason().getBytes(UTF_8);
        return ByteBuffer.allocate(4 + reason.length)
                .putInt(((error.code() / 100) << 8) | (error.code() % 100))
                .put(reason)
                .flip();
    }

    private static List<Integer> readTypes(ByteBuffer value) {
        List<Integer> types = new ArrayList<>();
        for (int at = 0; at + Short.BYTES <= value.remaining(); at += Short.BYTES) {
            types.add(StunFrame.unsignedShort(value, at));
        }
        return types;
    }

    private static ByteBuffer writeTypes(List<Integer> types) {
        ByteBuffer value = ByteBuffer.allocate(types.size() * Short.BYTES);
        types.forEach(type -> value.putShort(type.shortValue()));
        return value.flip();
    }
}
