-- KEYS: mailbox. ARGV: channel, session.
redis.call('UNLINK', KEYS[1])
redis.call('PUBLISH', ARGV[1], ARGV[2])
return ''
