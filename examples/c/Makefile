CFLAGS ?= -O2
SOURCES = main.c api.c path.c
OUT ?= join

$(OUT): $(SOURCES) api.h path.h
	$(CC) -std=c11 -D_POSIX_C_SOURCE=200809L -Wall -Wextra -Werror $(CFLAGS) -o $@ $(SOURCES) $(LDFLAGS) -lcurl
