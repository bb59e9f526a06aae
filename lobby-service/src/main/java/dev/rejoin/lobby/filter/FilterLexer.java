package dev.rejoin.lobby.filter;

import dev.rejoin.contracts.api.InputChecks;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a filter into tokens. */
final class FilterLexer {
    private static final Set<String> KEYWORDS = Set.of("and", "or", "not", "like", "is", "null", "true", "false");
    /** The longer come first. */
    private static final List<String> SYMBOLS =
            List.of("&& || == != <> <= >= << >> = < > ! ( ) + - * / & | ^".split(" "));

    private static final Pattern AFTER_A_CONDITION =
            Pattern.compile("[\\s)]*+(?:\\z|&&|\\|\\||(?:and|or)\\b)", Pattern.CASE_INSENSITIVE);
    private static final Pattern BEFORE_A_GLUED_CONDITION = Pattern.compile(
            AFTER_A_CONDITION.pattern() + "|[\\s()]*+\\w++\\s*+(?:[=<>]|!=|(?:not\\s++)?like\\b)",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern BEFORE_A_STRING =
            Pattern.compile("(?:[=<>]|\\blike)\\s*+\\z", Pattern.CASE_INSENSITIVE);

    private final String text;
    private final boolean fromGame;
    private final boolean lenient;
    private int reading;
    private int doubtfulQuotes;
    private int at;

    private FilterLexer(String text, boolean fromGame, boolean lenient, int reading) {
        this.text = text;
        this.fromGame = fromGame;
        this.lenient = lenient;
        this.reading = reading;
    }

    /** A quote within a string is doubled, as in SQL. In a game's filter, what cannot be read becomes junk. */
    static List<FilterToken> strict(String text, boolean fromGame) {
        return new FilterLexer(text, fromGame, false, 0).tokens();
    }

    /**
     * A quote closes its string only where a condition can end.
     *
     * @param reading a bit for each such quote, lowest first, which is set if it is part of the string all the same
     */
    static FilterLexer lenient(String text, boolean fromGame, int reading) {
        return new FilterLexer(text, fromGame, true, reading);
    }

    /** How many of those it has come to. */
    int doubtfulQuotes() {
        return doubtfulQuotes;
    }

    List<FilterToken> tokens() {
        List<FilterToken> tokens = new ArrayList<>();
        while (at < text.length()) {
            if (Character.isWhitespace(text.charAt(at))) {
                at++;
            } else {
                tokens.add(fromGame && !lenient ? tokenOrJunk() : token());
            }
        }
        tokens.add(new FilterToken(FilterToken.Kind.END, "", at));
        return tokens;
    }

    private FilterToken tokenOrJunk() {
        int start = at;
        try {
            return token();
        } catch (FilterSyntaxException syntaxException) {
            at = Math.max(at, start + 1);
            return new FilterToken(FilterToken.Kind.JUNK, text.substring(start, at), start);
        }
    }

    private FilterToken token() {
        int start = at;
        char first = text.charAt(at);
        if (first == '\'' || first == '"') {
            return new FilterToken(
                    FilterToken.Kind.STRING, lenient ? lenientString(first) : strictString(first), start);
        }
        if (first == '[') {
            return bracketedKey();
        }
        if (isWordCharacter(first)) {
            return word();
        }
        for (String symbol : SYMBOLS) {
            if (text.startsWith(symbol, at)) {
                at += symbol.length();
                return new FilterToken(FilterToken.Kind.SYMBOL, symbol, start);
            }
        }
        throw new FilterSyntaxException(
                at, InputChecks.quote(Character.toString(text.codePointAt(at))) + " has no meaning outside a string");
    }

    private FilterToken word() {
        int start = at;
        while (at < text.length() && isWordCharacter(text.charAt(at))) {
            at++;
        }
        return word(text.substring(start, at).toLowerCase(Locale.ROOT), start);
    }

    static FilterToken word(String word, int start) {
        if (KEYWORDS.contains(word)) {
            return new FilterToken(FilterToken.Kind.SYMBOL, word, start);
        }
        return new FilterToken(
                FilterValue.of(word).isNumber() ? FilterToken.Kind.NUMBER : FilterToken.Kind.KEY, word, start);
    }

    private FilterToken bracketedKey() {
        int start = at;
        int end = text.indexOf(']', start);
        if (end < 0) {
            throw new FilterSyntaxException(start, "this '[' is never closed");
        }
        at = end + 1;
        return new FilterToken(
                FilterToken.Kind.KEY, text.substring(start + 1, end).toLowerCase(Locale.ROOT), start);
    }

    private String strictString(char quote) {
        int start = at++;
        StringBuilder value = new StringBuilder();
        while (at < text.length()) {
            char next = text.charAt(at++);
            if (next == quote) {
                if (at == text.length() || text.charAt(at) != quote) {
                    return value.toString();
                }
                at++;
            }
            value.append(next);
        }
        throw unclosed(start);
    }

    private String lenientString(char quote) {
        int start = at;
        int previous = start;
        Matcher afterACondition = (fromGame ? BEFORE_A_GLUED_CONDITION : AFTER_A_CONDITION).matcher(text);
        Matcher beforeAString = BEFORE_A_STRING.matcher(text);
        for (int end = text.indexOf(quote, start + 1); end >= 0; end = text.indexOf(quote, end + 1)) {
            if (afterACondition.region(end + 1, text.length()).lookingAt() && readsAsClosing()) {
                at = end + 1;
                return text.substring(start + 1, end);
            }
            // Swallowing the next string would hide a real mistake, as in: map = 'a' nad mode = 'b'
            if (beforeAString.region(previous + 1, end).find()) {
                break;
            }
            previous = end;
        }
        throw unclosed(start);
    }

    private boolean readsAsClosing() {
        boolean closing = (reading & 1) == 0;
        reading >>>= 1;
        doubtfulQuotes++;
        return closing;
    }

    private static FilterSyntaxException unclosed(int start) {
        return new FilterSyntaxException(start, "this string is never closed");
    }

    private static boolean isWordCharacter(char c) {
        return Character.isLetterOrDigit(c) || c == '_' || c == '.';
    }
}
