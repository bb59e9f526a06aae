package dev.rejoin.lobby.filter;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Mends the slips that games make as they paste a filter together, which GameSpy's master put up with. */
final class FilterRepairs {
    private static final Set<String> COMPARISONS = Set.of("=", "==", "!=", "<>", "<", "<=", ">", ">=");
    private static final Set<String> WORDS_OF_COMPARISON = Set.of("like", "not", "is");
    private static final Set<String> ENDS_OF_CLAUSES = Set.of(")", "null", "true", "false");

    /** A value with the next word stuck to it. Battlefield 2 writes {@code numplayers > 0gametype like '%coop%'}. */
    private static final Pattern GLUED = Pattern.compile("([0-9]++(?:\\.[0-9]++)?+|(?:max|num)players)([a-z].*)");

    private final FilterToken end;
    private final List<FilterToken> repaired = new ArrayList<>();
    private int open;

    private FilterRepairs(FilterToken end) {
        this.end = end;
    }

    static List<FilterToken> of(List<FilterToken> tokens) {
        FilterRepairs repairs = new FilterRepairs(tokens.get(tokens.size() - 1));
        for (int i = 0; i + 1 < tokens.size(); i++) {
            repairs.read(tokens.get(i), tokens.get(i + 1));
        }
        return repairs.finish();
    }

    private void read(FilterToken token, FilterToken next) {
        if (token.kind() == FilterToken.Kind.KEY && isOneOf(last(), COMPARISONS) && unglue(token, next)) {
            return;
        }
        if (token.is("null") && (last().is("=") || last().is("=="))) {
            replaceLast("is");
        } else if (token.is("null") && (last().is("!=") || last().is("<>"))) {
            replaceLast("is");
            addSymbol("not");
        }
        // Generals' whole filter is a tilde.
        boolean meaningless = (token.is(")") && open == 0)
                || (token.kind() == FilterToken.Kind.JUNK
                        && token.text().equals("~")
                        && (next.is(")") || next.kind() == FilterToken.Kind.END));
        if (!meaningless) {
            add(token, next);
        }
    }

    /** Says whether the word was two. */
    private boolean unglue(FilterToken word, FilterToken next) {
        Matcher parts = GLUED.matcher(word.text());
        if (!parts.matches()) {
            return false;
        }
        FilterToken value = FilterLexer.word(parts.group(1), word.index());
        FilterToken rest = FilterLexer.word(parts.group(2), word.index() + parts.start(2));
        boolean startsClause = rest.is("and") || rest.is("or") || compares(next);
        // As C writes a float: 1.5f.
        if (!startsClause && !rest.text().equals("f")) {
            return false;
        }
        add(value, rest);
        if (startsClause) {
            add(rest, next);
        }
        return true;
    }

    private void add(FilterToken token, FilterToken next) {
        boolean startsClause = token.is("(") || (token.kind() == FilterToken.Kind.KEY && compares(next));
        if (startsClause && endsClause(last())) {
            addSymbol("and");
        }
        if (token.is("(") || token.is(")")) {
            open += token.is("(") ? 1 : -1;
        }
        repaired.add(token);
    }

    /** A game's buffer may have cut the filter short. */
    private List<FilterToken> finish() {
        for (; open > 0; open--) {
            addSymbol(")");
        }
        repaired.add(end);
        return repaired;
    }

    private void replaceLast(String symbol) {
        repaired.remove(repaired.size() - 1);
        addSymbol(symbol);
    }

    private void addSymbol(String symbol) {
        repaired.add(new FilterToken(FilterToken.Kind.SYMBOL, symbol, last().index()));
    }

    private FilterToken last() {
        return repaired.isEmpty() ? end : repaired.get(repaired.size() - 1);
    }

    /** A key before a parenthesis is more likely a function or IN than the end of a clause. */
    private boolean endsClause(FilterToken token) {
        return switch (token.kind()) {
            case NUMBER, STRING -> true;
            case KEY -> repaired.size() > 1 && isOneOf(repaired.get(repaired.size() - 2), COMPARISONS);
            case SYMBOL -> isOneOf(token, ENDS_OF_CLAUSES);
            case JUNK, END -> false;
        };
    }

    private static boolean compares(FilterToken token) {
        return isOneOf(token, COMPARISONS) || isOneOf(token, WORDS_OF_COMPARISON);
    }

    private static boolean isOneOf(FilterToken token, Set<String> symbols) {
        return token.kind() == FilterToken.Kind.SYMBOL && symbols.contains(token.text());
    }
}
