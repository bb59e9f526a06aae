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
final class Parser {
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
    private static final Term EMPTY = new Term.Logic(row -> true);

    private static final Term UNREADABLE = new Term.Logic(row -> null);

    private final List<Token> tokens;
    private final Mode mode;
    private int at;
    private int depth;

    enum Mode {
        STRICT,
        GAME,
        /** As {@link #GAME}, and a clause with a mistake is unknown. */
        GAME_SKIPPING_MISTAKES
    }

    private Parser(List<Token> tokens, Mode mode) {
        this.tokens = tokens;
        this.mode = mode;
    }

    static Condition parse(List<Token> tokens, Mode mode) {
        Parser parser = new Parser(mode == Mode.STRICT ? tokens : Repairs.of(tokens), mode);
        Term filter = parser.disjunction();
        if (parser.peek().kind() != Token.Kind.END) {
            throw parser.peek().unexpected("an operator, AND or OR");
        }
        return filter;
    }

    private Term disjunction() {
        return joined(this::conjunction, "or", "||", Condition::any);
    }

    private Term conjunction() {
        return joined(this::clause, "and", "&&", Condition::all);
    }

    private Term clause() {
        if (mode != Mode.STRICT && isAfterClause()) {
            return EMPTY;
        }
        return mode == Mode.GAME_SKIPPING_MISTAKES ? clauseOrUnknown() : negation();
    }

    private Term clauseOrUnknown() {
        int start = at;
        int startDepth = depth;
        try {
            Term clause = negation();
            return isAfterClause() ? clause : skipClause(start);
        } catch (Mistake mistake) {
            depth = startDepth;
            return skipClause(start);
        }
    }

    /** {@link Repairs} has balanced the parentheses. */
    private Term skipClause(int start) {
        at = start;
        int open = 0;
        while (open > 0 || !isAfterClause()) {
            Token token = next();
            if (token.is("(") || token.is(")")) {
                open += token.is("(") ? 1 : -1;
            }
        }
        return UNREADABLE;
    }

    private boolean isAfterClause() {
        return peek().kind() == Token.Kind.END
                || (peek().kind() == Token.Kind.SYMBOL && AFTER_A_CLAUSE.contains(peek().text()));
    }

    private Term negation() {
        return take("not") || take("!") ? new Term.Logic(Condition.not(nested(this::negation))) : comparison();
    }

    private Term comparison() {
        Term left = bits();
        if (take("=") || take("==")) {
            return new Term.Logic(Comparisons.equal(left, bits()));
        }
        if (take("!=") || take("<>")) {
            return negatedIf(true, Comparisons.equal(left, bits()));
        }
        IntPredicate ordering = takeOneOf(ORDERINGS);
        if (ordering != null) {
            return new Term.Logic(Comparisons.ordered(left, bits(), ordering));
        }
        if (take("is")) {
            boolean negated = take("not");
            expect("null", "NULL");
            return negatedIf(negated, Comparisons.isNull(left));
        }
        return peek().is("not") || peek().is("like") ? like(left) : left;
    }

    private Term like(Term left) {
        boolean negated = take("not");
        expect("like", "LIKE");
        Token pattern = next();
        if (pattern.kind() != Token.Kind.STRING && (mode == Mode.STRICT || pattern.kind() != Token.Kind.NUMBER)) {
            throw pattern.unexpected("a pattern in quotes");
        }
        return negatedIf(negated, Comparisons.like(left, pattern.text()));
    }

    private Term bits() {
        Term first = sum();
        return BITWISE.containsKey(peek().text()) ? new Term.Bits(chain(first, this::sum, BITWISE)) : first;
    }

    private Term sum() {
        return chain(product(), this::product, SUMS);
    }

    private Term product() {
        return chain(signed(), this::signed, PRODUCTS);
    }

    private Term signed() {
        DoubleBinaryOperator sign = takeOneOf(SUMS);
        return sign == null
                ? operand()
                : new Term.Arithmetic(
                        new Term.Literal(Value.of("0"), false), List.of(new Term.Step(sign, nested(this::signed))));
    }

    private Term operand() {
        if (take("(")) {
            Term inner = nested(this::disjunction);
            expect(")", "')'");
            return inner;
        }
        Token token = next();
        if (token.is("true") || token.is("false")) {
            return new Term.Literal(token.is("true") ? Value.TRUE : Value.FALSE, false);
        }
        if (token.is("null")) {
            throw new Mistake(token.index(), "write IS NULL or IS NOT NULL to look for a missing key");
        }
        return switch (token.kind()) {
            case KEY -> mode == Mode.STRICT ? new Term.Key(token.text()) : new Term.GameKey(token.text());
            case NUMBER, STRING -> new Term.Literal(Value.of(token.text()), token.kind() == Token.Kind.STRING);
            case SYMBOL, JUNK, END -> throw token.unexpected("a key, a number, a string or '('");
        };
    }

    private Term joined(Supplier<Term> part, String keyword, String symbol, Function<List<Condition>, Condition> join) {
        List<Term> parts = new ArrayList<>();
        do {
            Term next = part.get();
            if (!EMPTY.equals(next)) {
                parts.add(next);
            }
        } while (take(keyword) || take(symbol));
        if (parts.isEmpty()) {
            return EMPTY;
        }
        return parts.size() == 1 ? parts.get(0) : new Term.Logic(join.apply(List.copyOf(parts)));
    }

    private Term chain(Term first, Supplier<Term> operand, Map<String, DoubleBinaryOperator> operators) {
        List<Term.Step> steps = new ArrayList<>();
        for (var operator = takeOneOf(operators); operator != null; operator = takeOneOf(operators)) {
            steps.add(new Term.Step(operator, operand.get()));
        }
        return steps.isEmpty() ? first : new Term.Arithmetic(first, steps);
    }

    /** Reads what the token just taken opens. */
    private Term nested(Supplier<Term> inner) {
        if (++depth > MAX_DEPTH) {
            throw new Mistake(tokens.get(at - 1).index(), "parentheses, NOT and signs may nest " + MAX_DEPTH + " deep");
        }
        Term term = inner.get();
        depth--;
        return term;
    }

    private static DoubleBinaryOperator onBits(LongBinaryOperator operator) {
        return (a, b) -> Double.isNaN(a + b) ? Double.NaN : (double) operator.applyAsLong((long) a, (long) b);
    }

    private static Term negatedIf(boolean negated, Condition condition) {
        return new Term.Logic(negated ? Condition.not(condition) : condition);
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

    private Token peek() {
        return tokens.get(at);
    }

    private Token next() {
        return tokens.get(at++);
    }
}
