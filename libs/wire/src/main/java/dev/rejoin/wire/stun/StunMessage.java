package dev.rejoin.wire.stun;

import java.net.InetSocketAddress;
import java.util.List;

/** A message of STUN's Binding method. */
public sealed interface StunMessage {

    TransactionId transaction();

    /**
     * "Which address does this come from?"
     *
     * @param unknownAttributes the types of the comprehension-required attributes that RFC 8489 does not define
     */
    record BindingRequest(TransactionId transaction, List<Integer> unknownAttributes) implements StunMessage {

        public BindingRequest {
            unknownAttributes = List.copyOf(unknownAttributes);
        }

        public BindingRequest(TransactionId transaction) {
            this(transaction, List.of());
        }

        /** What a server sends back (section 6.3.1). It needs no state, so a resent request gets the same again. */
        public StunMessage answer(InetSocketAddress source) {
            return unknownAttributes.isEmpty()
                    ? new BindingSuccess(transaction, source)
                    : new BindingError(transaction, 420, "Unknown Attribute", unknownAttributes);
        }
    }

    /** The address that the server saw the request come from. */
    record BindingSuccess(TransactionId transaction, InetSocketAddress mappedAddress) implements StunMessage {

        public BindingSuccess {
            if (mappedAddress.isUnresolved()) {
                throw new IllegalArgumentException("A mapped address needs an IP address: " + mappedAddress);
            }
        }
    }

    /** A refusal, with a code from 300 to 699 (section 14.8). */
    record BindingError(TransactionId transaction, int code, String reason, List<Integer> unknownAttributes)
            implements StunMessage {

        public BindingError {
            if (code < 300 || code > 699) {
                throw new IllegalArgumentException("An error code lies between 300 and 699: " + code);
            }
            unknownAttributes = List.copyOf(unknownAttributes);
        }
    }
}
