package dev.rejoin.cli.backup;

import java.util.Locale;
import picocli.CommandLine;

/** A game's id may be typed in any letter case. */
final class GameIdConverter implements CommandLine.ITypeConverter<String> {
    @Override
    public String convert(String typed) {
        return typed.toLowerCase(Locale.ROOT);
    }
}
