import type { Command } from '../actions.ts';
import { MONGO_CLIENTS, REDIS_CLIENTS, SQL_CLIENTS } from '../programs/services.ts';
import { running, type Pack } from '../rule.ts';

const STRINGS_AND_COMMENTS = /'[^']*'|--[^\n]*|\/\*[^]*?(\*\/|$)/g;

/** Clients take a statement as an option's value, as an operand or on stdin. */
function textsOf({ options, operands, input }: Command): string[] {
  return [...[...options.values()].flat(), ...operands, input];
}

function statementsOf(command: Command): string[] {
  return textsOf(command)
    .flatMap((text) => text.replace(STRINGS_AND_COMMENTS, ' ').split(/;|^[.\\].*$/m))
    .map((statement) => statement.trim().toLowerCase().replace(/\s+/g, ' '))
    .map((statement) => statement.replace(/^do \$\w*\$ ?begin /, ''));
}

const sql = (cue: string, fits: (statement: string) => boolean) =>
  running(SQL_CLIENTS, '', { cue, when: (command) => statementsOf(command).some(fits) });

const script = (clients: string, cue: string, form: RegExp) =>
  running(clients, '', {
    cue,
    when: (command) => textsOf(command).some((text) => form.test(text)),
  });

/** Dropping a default or a constraint loses no data. */
const DROPS =
  /^drop \w+ \S|^alter table .* drop (?!constraint|default|not null|index|key|foreign|primary)/;

function deletesEveryRow(statement: string): boolean {
  const rest = /^(?:with .*\) ?)?delete (.+)/.exec(statement)?.[1];
  return (
    rest !== undefined && (!/\b(where|limit)\b/.test(rest) || /where (1 ?= ?1|true|1)$/.test(rest))
  );
}

function flushes({ operands, options, input }: Command): boolean {
  // `--cluster call NODE COMMAND` runs a command on every node.
  const text = operands[options.has('--cluster') ? 2 : 0] ?? input;
  return /^[ \t]*flush(all|db)\b/im.test(text);
}

export const database: Pack = {
  id: 'database',
  title: 'Databases',
  rules: [
    {
      id: 'database.drop',
      title: 'Dropping',
      why: 'This drops a database or a part of one, with its data.',
      instead: 'Write a migration for the user to review, or ask the user to run it.',
      patterns: [
        sql('drop', (statement) => DROPS.test(statement)),
        script(MONGO_CLIENTS, 'drop', /\.drop(Database)?\(/),
        running('dropdb', '', { cue: 'drop' }),
        running('mysqladmin mariadb-admin', '** drop', { cue: 'drop' }),
      ],
      denies: [
        'psql -c "DROP TABLE users"',
        'echo "drop database shop;" | mysql',
        'sqlite3 app.db "ALTER TABLE users DROP COLUMN email"',
        'mongosh shop --eval "db.dropDatabase()"',
        'docker compose exec db psql -c "DROP SCHEMA public CASCADE"',
        'dropdb shop',
      ],
      allows: [
        `psql -c "SELECT 'DROP TABLE users'"`,
        'psql -c "ALTER TABLE users ALTER email DROP NOT NULL"',
        'pg_dump --clean shop',
        'grep -r "DROP TABLE" migrations',
      ],
    },
    {
      id: 'database.delete-all',
      title: 'Emptying a table',
      why: 'This deletes every row.',
      instead: 'Add a WHERE that names the rows you mean, and count them first.',
      patterns: [
        sql('truncate', (statement) => /^truncate \S/.test(statement)),
        sql('delete', deletesEveryRow),
        script(MONGO_CLIENTS, 'delete|remove', /\.(deleteMany|remove)\(\s*(\{\s*\})?\s*\)/),
      ],
      denies: [
        'psql -c "TRUNCATE users"',
        'mysql shop -e "DELETE FROM users"',
        'mongosh --eval "db.users.deleteMany({})"',
      ],
      allows: ['psql -c "DELETE FROM jobs WHERE id = 4"', 'psql -c "EXPLAIN DELETE FROM jobs"'],
    },
    {
      id: 'database.flush',
      title: 'Flushing Redis',
      why: 'A flush deletes every key.',
      instead: 'Delete the keys that you mean by name.',
      patterns: [
        running(REDIS_CLIENTS, '', {
          cue: 'flush(?:all|db)',
          when: flushes,
        }),
      ],
      denies: ['redis-cli FLUSHALL', 'redis-cli -h cache -n 2 flushdb'],
      allows: ['redis-cli get flushall', 'redis-cli del session:4'],
    },
  ],
};
