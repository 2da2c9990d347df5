<script lang="ts">
  import { call } from '#renderer/api/client.ts';
  import { Banner, Button, Dialog, Field, Task, TextInput } from '#renderer/ui/index.ts';

  interface Props {
    /** The secret whose value is being replaced. */
    existing?: string;
    onclose(): void;
  }

  let { existing, onclose }: Props = $props();

  let name = $derived(existing ?? '');
  let value = $state('');
  const saving = new Task();

  async function save() {
    const secret = { name: name.trim(), value, replace: existing !== undefined };
    if (await saving.run(() => call('secrets.set', secret))) onclose();
  }
</script>

<Dialog title={existing ? `Replace ${existing}` : 'New secret'} size="sm" {onclose} onsubmit={save}>
  {#if !existing}
    <Field label="Name" hint="The environment variable that a hook reads.">
      <TextInput mono bind:value={name} placeholder="WEBHOOK_TOKEN" />
    </Field>
  {/if}
  <Field label="Value" hint="It goes to your keychain and is never shown again.">
    <TextInput mono type="password" autocomplete="off" bind:value />
  </Field>
  {#if saving.error}<Banner tone="danger">{saving.error}</Banner>{/if}
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button variant="primary" type="submit" busy={saving.busy} disabled={!name.trim() || !value}>
      Store
    </Button>
  {/snippet}
</Dialog>
