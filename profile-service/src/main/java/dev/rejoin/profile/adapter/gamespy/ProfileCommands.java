package dev.rejoin.profile.adapter.gamespy;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.profile.account.PasswordService;
import dev.rejoin.profile.account.RetailProfile;
import dev.rejoin.profile.account.RetailProfiles;
import dev.rejoin.profile.adapter.gamespy.GpCommandDispatcher.Command;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.gp.Birthdays;
import dev.rejoin.wire.gamespy.gp.BuddyMessage;
import dev.rejoin.wire.gamespy.gp.GpError;
import dev.rejoin.wire.gamespy.gp.GpPasswords;
import dev.rejoin.wire.gamespy.gp.GpText;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The commands that read and change profiles and accounts. */
@Component
class ProfileCommands {
    /** The sizes of a client's buffers, where they are not those of a nick. */
    private static final Map<String, Integer> LENGTHS =
            Map.of("email", 50, "homepage", 75, "zipcode", 10, "countrycode", 2, "aim", 50, "loc", 127);

    private final GpSessions sessions;
    private final RetailProfiles profiles;
    private final PasswordService passwords;

    ProfileCommands(GpSessions sessions, RetailProfiles profiles, PasswordService passwords) {
        this.sessions = sessions;
        this.profiles = profiles;
        this.passwords = passwords;
    }

    Stream<Command> all() {
        return Stream.of(
                new Command("getprofile", GpError.GET_PROFILE, this::getProfile),
                new Command(
                        "updatepro",
                        GpError.UPDATE_PROFILE,
                        (session, request) -> profiles.update(session.caller(), request.toMap())),
                new Command("updateui", GpError.UPDATE_ACCOUNT, this::updateAccount),
                new Command("newprofile", GpError.NEW_PROFILE, this::newProfile),
                new Command("delprofile", GpError.DELETE_PROFILE, (session, request) -> {
                    throw Refusal.forbidden("A game cannot delete a profile. The server's web page erases an account.");
                }),
                new Command("registernick", GpError.REGISTER_NICK, this::registerNick),
                // No key is checked anywhere, so none is kept.
                new Command(
                        "registercdkey",
                        GpError.GENERAL,
                        (session, request) -> session.connection.reply(request, BackslashPairs.of("rc", "1"))));
    }

    private void getProfile(GpSession session, BackslashPairs request) {
        int id = GpConnection.number(request, "profileid");
        session.connection.reply(
                request,
                BackslashPairs.of("pi", "")
                        .with("profileid", id)
                        .with(
                                id == TextMessages.NOTICE_SENDER
                                        ? BackslashPairs.of("nick", TextMessages.NOTICE_NICK)
                                                .with("uniquenick", TextMessages.NOTICE_NICK)
                                        : describe(session.caller(), id))
                        .with("sig", BuddyMessage.SIGNATURE));
    }

    private BackslashPairs describe(Caller caller, int id) {
        RetailProfile profile = profiles.get(caller.game(), id);
        Map<String, String> details = new LinkedHashMap<>();
        profiles.detailsFor(caller, profile)
                .forEach((key, value) -> details.put(
                        key.equals(RetailProfiles.PUBLIC_MASK) ? "pmask" : key,
                        GpText.fit(value, LENGTHS.getOrDefault(key, RetailProfile.NICK_LENGTH))));
        if (!Birthdays.isValid(details.getOrDefault("birthday", ""))) {
            details.remove("birthday");
        }
        return GpSearchServer.names(profile).with(BackslashPairs.of(details));
    }

    /** The other keys describe the player's computer, and are not kept. */
    private void updateAccount(GpSession session, BackslashPairs request) {
        Caller caller = session.caller();
        if (request.get("email")
                .filter(email -> profiles.byEmail(caller.game(), email)
                        .filter(first -> first.accountId() == caller.accountId())
                        .isEmpty())
                .isPresent()) {
            throw Refusal.forbidden("An account's email cannot be changed in a game.");
        }
        GpPasswords.in(request)
                .filter(password -> !password.equals(session.password))
                .ifPresent(password -> session.connection.after(
                        passwords.changeFromGame(caller, session.password, password),
                        done -> sessions.holdPassword(session, password),
                        refusal ->
                                session.connection.reply(request, GpError.UPDATE_ACCOUNT.warning(refusal.detail()))));
    }

    /** With {@code replace}, the profile that is logged in takes the nick, and keeps its friends and scores. */
    private void newProfile(GpSession session, BackslashPairs request) {
        Caller caller = session.caller();
        String nick = request.get("nick").orElse("");
        boolean replaces = request.integer("replace").orElse(0) != 0;
        if (replaces) {
            profiles.update(caller, Map.of("nick", nick));
        }
        session.connection.reply(
                request,
                BackslashPairs.of("npr", "")
                        .with("profileid", replaces ? caller.profileId() : profiles.add(caller, nick)));
    }

    private void registerNick(GpSession session, BackslashPairs request) {
        profiles.update(
                session.caller(), Map.of("uniquenick", request.get("uniquenick").orElse("")));
        session.connection.reply(request, BackslashPairs.of("rn", ""));
    }
}
