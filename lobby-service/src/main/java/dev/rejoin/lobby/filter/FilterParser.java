package dev.rejoin.lobby.filter;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Recursive descent, with one method for each level of precedence, loosest first. */
final class FilterParser {
    private static final int MAX_DEPTH = 32;
    private static final Map<String, IntPredicate> ORDERINGS = Map.of(
            "<", order -> order < 0, "<=", order -> order <= 0, ">", order -> order > 0, ">=", order -> order >= 0);
    private static final Map<String, DoubleBinaryOperator> SUMS = Map.of("+", (a, b) -> a + b, "-", (a, b) -> a - b);
    private static final Map<String, DoubleBinaryOperator> PRODUCTS =
            Map.of("*", (a, b) -> a * b, "/", (a, b) -> a / b);
    private static final Map<String, DoubleBinaryOperator> BITWISE = Map.of(
            "&", onBits((a, b) -> a & b),
            "|", onBits((a, b) -> a | b),
            "^", onBits((a, b) -> a ^ b),
            "<<", onBits((a, b) -> a << b),
            ">>", onBits((a, b) -> a >> b));
    private static final List<String> AFTER_A_CLAUSE = List.of("and", "&&", "or", "||", ")");

    /** What stands for an empty clause, as in the Peer SDK's {@code (groupid=1) AND ()}. AND and OR leave it out. */
    private static final Condition EMPTY = row -> true;

    private static final Condition UNREADABLE = row -> null;

    private final List<FilterToken> tokens;
    private final Mode mode;
    private int at;
    private int depth;

    enum Mode {
        STRICT,
        GAME,
        /** As {@link #GAME}, and a clause with a mistake is unknown. */
        GAME_SKIPPING_MISTAKES
    }

    private FilterParser(List<FilterToken> tokens, Mode mode) {
        this.tokens = tokens;
        this.mode = mode;
    }

    static Condition parse(List<FilterToken> tokens, Mode mode) {
        FilterParser parser = new FilterParser(mode == Mode.STRICT ? tokens : FilterRepairs.of(tokens), mode);
        FilterTerm filter = parser.disjunction();
        if (parser.peek().kind() != FilterToken.Kind.END) {
            throw parser.peek().unexpected("an operator, AND or OR");
        }
        return filter::test;
    }

    private FilterTerm disjunction() {
        return joined(this::conjunction, "or", "||", Condition::any);
    }

    private FilterTerm conjunction() {
        return joined(this::clause, "and", "&&", Condition::all);
    }

    private FilterTerm clause() {
        if (mode != Mode.STRICT && isAfterClause()) {
            return EMPTY;
        }
        return mode == Mode.GAME_SKIPPING_MISTAKES ? clauseOrUnknown() : negation();
    }

    private FilterTerm clauseOrUnknown() {
        int start = at;
        int startDepth = depth;
        try {
            FilterTerm clause = negation();
            return isAfterClause() ? clause : skipClause(start);
        } catch (FilterSyntaxException syntaxException) {
            depth = startDepth;
            return skipClause(start);
        }
    }

    /** {@link FilterRepairs} has balanced the parentheses. */
    private FilterTerm skipClause(int start) {
        at = start;
        int open = 0;
        while (open > 0 || !isAfterClause()) {
            FilterToken token = next();
            if (token.is("(") || token.is(")")) {
                open += token.is("(") ? 1 : -1;
            }
        }
        return UNREADABLE;
    }

    private boolean isAfterClause() {
        return peek().kind() == FilterToken.Kind.END
                || (peek().kind() == FilterToken.Kind.SYMBOL && AFTER_A_CLAUSE.contains(peek().text()));
    }

    private FilterTerm negation() {
        return take("not") || take("!") ? Condition.not(nested(this::negation)) : comparison();
    }

    private FilterTerm comparison() {
        FilterTerm left = bits();
        if (take("=") || take("==")) {
            return Comparisons.equal(left, bits());
        }
        if (take("!=") || take("<>")) {
            return Condition.not(Comparisons.equal(left, bits()));
        }
        IntPredicate ordering = takeOneOf(ORDERINGS);
        if (ordering != null) {
            return Comparisons.ordered(left, bits(), ordering);
        }
        if (take("is")) {
            boolean negated = take("not");
            expect("null", "NULL");
            return negatedIf(negated, Comparisons.isNull(left));
        }
        return peek().is("not") || peek().is("like") ? like(left) : left;
    }

    private FilterTerm like(FilterTerm left) {
        boolean negated = take("not");
        expect("like", "LIKE");
        FilterToken pattern = next();
        if (pattern.kind() != FilterToken.Kind.STRING
                && (mode == Mode.STRICT || pattern.kind() != FilterToken.Kind.NUMBER)) {
            throw pattern.unexpected("a pattern in quotes");
        }
        return negatedIf(negated, Comparisons.like(left, pattern.text()));
    }

    private FilterTerm bits() {
        FilterTerm first = sum();
        return BITWISE.containsKey(peek().text()) ? new FilterTerm.Bits(chain(first, this::sum, BITWISE)) : first;
    }

    private FilterTerm sum() {
        return chain(product(), this::product, SUMS);
    }

    private FilterTerm product() {
        return chain(signed(), this::signed, PRODUCTS);
    }

    private FilterTerm signed() {
        DoubleBinaryOperator sign = takeOneOf(SUMS);
        return sign == null
                ? operand()
                : new FilterTerm.Arithmetic(
                        new FilterTerm.Literal(FilterValue.of("0"), false),
                        List.of(new FilterTerm.Step(sign, nested(this::signed))));
    }

    private FilterTerm operand() {
        if (take("(")) {
            FilterTerm inner = nested(this::disjunction);
            expect(")", "')'");
            return inner;
        }
        FilterToken token = next();
        if (token.is("true") || token.is("false")) {
            return new FilterTerm.Literal(token.is("true") ? FilterValue.TRUE : FilterValue.FALSE, false);
        }
        if (token.is("null")) {
            throw new FilterSyntaxException(token.index(), "write IS NULL or IS NOT NULL to look for a missing key");
        }
        return switch (token.kind()) {
            case KEY -> mode == Mode.STRICT ? new FilterTerm.Key(token.text()) : new FilterTerm.GameKey(token.text());
            case NUMBER, STRING ->
                new FilterTerm.Literal(FilterValue.of(token.text()), token.kind() == FilterToken.Kind.STRING);
            case SYMBOL, JUNK, END -> throw token.unexpected("a key, a number, a string or '('");
        };
    }

    private FilterTerm joined(
            Supplier<FilterTerm> part, String keyword, String symbol, Function<List<FilterTerm>, Condition> join) {
        List<FilterTerm> parts = new ArrayList<>();
        do {
            FilterTerm next = part.get();
            if (!EMPTY.equals(next)) {
                parts.add(next);
            }
        } while (take(keyword) || take(symbol));
        if (parts.isEmpty()) {
            return EMPTY;
        }
        return parts.size() == 1 ? parts.get(0) : join.apply(List.copyOf(parts));
    }

    private FilterTerm chain(
            FilterTerm first, Supplier<FilterTerm> operand, Map<String, DoubleBinaryOperator> operators) {
        List<FilterTerm.Step> steps = new ArrayList<>();
        for (var operator = takeOneOf(operators); operator != null; operator = takeOneOf(operators)) {
            steps.add(new FilterTerm.Step(operator, operand.get()));
        }
        return steps.isEmpty() ? first : new FilterTerm.Arithmetic(first, steps);
    }

    /** Reads what the token just taken opens. */
    private FilterTerm nested(Supplier<FilterTerm> inner) {
        if (++depth > MAX_DEPTH) {
            throw new FilterSyntaxException(
                    tokens.get(at - 1).index(), "parentheses, NOT and signs may nest " + MAX_DEPTH + " deep");
        }
        FilterTerm term = inner.get();
        depth--;
        return term;
    }

    private static DoubleBinaryOperator onBits(LongBinaryOperator operator) {
        return (a, b) -> Double.isNaN(a + b) ? Double.NaN : (double) operator.applyAsLong((long) a, (long) b);
    }

    private static FilterTerm negatedIf(boolean negated, Condition condition) {
        return negated ? Condition.not(condition) : condition;
    }

    private <T> @Nullable T takeOneOf(Map<String, T> meanings) {
        T meaning = meanings.get(peek().text());
        return meaning != null && take(peek().text()) ? meaning : null;
    }

    private void expect(String symbol, String description) {
        if (!take(symbol)) {
            throw peek().unexpected(description);
        }
    }

    private boolean take(String symbol) {
        boolean found = peek().is(symbol);
        if (found) {
            at++;
        }
        return found;
    }

    private FilterToken peek() {
        return tokens.get(at);
    }

    private FilterToken next() {
        return tokens.get(at++);
    }
}
