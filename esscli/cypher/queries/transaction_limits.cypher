// The memory that a transaction may use.
SHOW SETTINGS 'dbms.memory.transaction.total.max', 'db.memory.transaction.total.max',
              'db.memory.transaction.max'
YIELD value
RETURN collect(value) AS limits
