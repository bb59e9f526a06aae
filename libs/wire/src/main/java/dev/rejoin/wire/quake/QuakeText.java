package dev.rejoin.wire.quake;

/** Quake's character set: ASCII in two colours, with pictures in place of the control characters. */
public final class QuakeText {
    /** Stand-ins for the bytes below 0x20, most of which are dots and pieces of frames. */
    private static final String PICTURES = "................[]0123456789.<=>";

    private static final int DELETE = 0x7f;

    private QuakeText() {}

    /** One printable ASCII character for each byte. Two different texts may come out alike. */
    public static String readable(String raw) {
        StringBuilder text = new StringBuilder(raw.length());
        for (int i = 0; i < raw.length(); i++) {
            int plain = raw.charAt(i) & 0x7f;
            text.append(plain < PICTURES.length() ? PICTURES.charAt(plain) : plain == DELETE ? '.' : (char) plain);
        }
        return text.toString();
    }
}
