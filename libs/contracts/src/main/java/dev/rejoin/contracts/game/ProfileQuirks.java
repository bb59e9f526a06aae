package dev.rejoin.contracts.game;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code gamespy.profiles} section of a game file: how the titles log in and treat buddies.
 *
 * @param playingLocation the form of the location that the titles expect of a buddy who is playing
 * @param senderLength null unless a message's first line is its sender's name
 * @param maxBuddies how many other players a title can be told of during one login
 * @param sharedAccount every copy logs in to one account, whose password is therefore public
 */
public record ProfileQuirks(
        String playingLocation,
        int statusLength,
        int locationLength,
        int messageLength,
        @Nullable Integer senderLength,
        int maxBuddies,
        boolean sharedAccount) {
    /** The lengths are those of GameSpy's own client code. */
    static final ProfileQuirks NONE = new ProfileQuirks("{text}", 255, 255, 4000, null, Integer.MAX_VALUE, false);

    private static final int SHORTEST = 16;
    private static final int NICK_LENGTH = 30;
    private static final String NUMBER = "{number}";
    private static final String TEXT = "{text}";
    private static final Pattern FORM = Pattern.compile("(?=.{1,255}$)(?:[ -~&&[^{}|\\\\]]|\\{number})*(?:\\{text})?");

    public boolean isPlayingLocation(String location) {
        String start = Stream.of(playingLocation.replace(TEXT, "").split(Pattern.quote(NUMBER), -1))
                .map(Pattern::quote)
                .collect(Collectors.joining("-?[0-9]{1,10}+"));
        return location.matches(start + (playingLocation.endsWith(TEXT) ? "(?s).*" : ""));
    }

    static ProfileQuirks read(YamlValue value) {
        YamlValue.Fields section = value.fields(
                "playingLocation",
                "statusLength",
                "locationLength",
                "messageLength",
                "senderLength",
                "maxBuddies",
                "sharedAccount");
        return new ProfileQuirks(
                section.matching(
                                "playingLocation",
                                FORM,
                                "a form such as '{number}:{text}', with {text} only at its end")
                        .orElse(NONE.playingLocation),
                section.integer("statusLength", SHORTEST, NONE.statusLength).orElse(NONE.statusLength),
                section.integer("locationLength", SHORTEST, NONE.locationLength).orElse(NONE.locationLength),
                section.integer("messageLength", SHORTEST, NONE.messageLength).orElse(NONE.messageLength),
                section.integer("senderLength", 1, NICK_LENGTH).orElse(null),
                section.integer("maxBuddies", 1, NONE.maxBuddies).orElse(NONE.maxBuddies),
                section.flag("sharedAccount", false));
    }
}
