package dev.rejoin.lobby.filter;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.function.IntPredicate;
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

    private final List<Token> tokens;
    private int at;
    private int depth;

    private Parser(List<Token> tokens) {
        this.tokens = tokens;
    }

    static Condition parse(List<Token> tokens) {
        Parser parser = new Parser(tokens);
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
        return joined(this::negation, "and", "&&", Condition::all);
    }

    private Term negation() {
        return take("not") || take("!") ? new Term.Logic(Condition.not(nested(this::negation))) : comparison();
    }

    private Term comparison() {
        Term left = sum();
        if (take("=") || take("==")) {
            return new Term.Logic(Comparisons.equal(left, sum()));
        }
        if (take("!=") || take("<>")) {
            return negatedIf(true, Comparisons.equal(left, sum()));
        }
        IntPredicate ordering = takeOneOf(ORDERINGS);
        if (ordering != null) {
            return new Term.Logic(Comparisons.ordered(left, sum(), ordering));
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
        if (pattern.kind() != Token.Kind.STRING) {
            throw pattern.unexpected("a pattern in quotes");
        }
        return negatedIf(negated, Comparisons.like(left, pattern.text()));
    }

    private Term sum() {
        return chain(this::product, SUMS);
    }

    private Term product() {
        return chain(this::signed, PRODUCTS);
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
            case KEY -> new Term.Key(token.text());
            case NUMBER, STRING -> new Term.Literal(Value.of(token.text()), token.kind() == Token.Kind.STRING);
            case SYMBOL, END -> throw token.unexpected("a key, a number, a string or '('");
        };
    }

    private Term joined(Supplier<Term> part, String keyword, String symbol, Function<List<Condition>, Condition> join) {
        Term first = part.get();
        List<Condition> parts = new ArrayList<>(List.of(first));
        while (take(keyword) || take(symbol)) {
            parts.add(part.get());
        }
        return parts.size() == 1 ? first : new Term.Logic(join.apply(parts));
    }

    private Term chain(Supplier<Term> operand, Map<String, DoubleBinaryOperator> operators) {
        Term first = operand.get();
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
