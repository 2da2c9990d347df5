<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { Dialog } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import IconButton from './IconButton.svelte';

  interface Props {
    /** Leave it out to show the dialog for as long as it is mounted. */
    open?: boolean;
    title: string;
    description?: string;
    size?: 'sm' | 'md' | 'lg' | 'xl';
    /** A fixed height and no padding, for a body with panes of its own. */
    flush?: boolean;
    onclose?(): void;
    /** Called by Enter in a field and by a `type="submit"` button. */
    onsubmit?(): unknown;
    footer?: Snippet;
    children: Snippet;
  }

  let {
    open = $bindable(true),
    title,
    description,
    size = 'md',
    flush = false,
    onclose,
    onsubmit,
    footer,
    children,
  }: Props = $props();

  function close() {
    open = false;
    onclose?.();
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    onsubmit?.();
  }
</script>

<Dialog.Root bind:open={() => open, close}>
  <Dialog.Portal>
    <!-- Closed by a click, not a press, which could be the second of the double click that opened it. -->
    <Dialog.Overlay class="dialog-backdrop" onclick={onsubmit ? undefined : close} />
    <Dialog.Content interactOutsideBehavior="ignore" preventScroll={false}>
      {#snippet child({ props })}
        <div {...props} class={['dialog', size, { flush }]}>
          <form class="pane" novalidate onsubmit={submit}>
            <header>
              <Dialog.Title level={2} class="dialog-title">{title}</Dialog.Title>
              {#if description}
                <Dialog.Description class="muted">{description}</Dialog.Description>
              {/if}
            </header>
            <div class={flush ? 'pane' : 'body stack'}>{@render children()}</div>
            {#if footer}<footer class="cluster">{@render footer()}</footer>{/if}
          </form>
          <!-- Last, so that the focus starts on the first field. -->
          <span class="close"><IconButton icon={X} label="Close" size="sm" onclick={close} /></span>
        </div>
      {/snippet}
    </Dialog.Content>
  </Dialog.Portal>
</Dialog.Root>

<style>
  :global(.dialog-backdrop) {
    position: fixed;
    inset: 0;
    z-index: var(--layer-dialog);
    background: var(--backdrop);
  }

  .dialog {
    position: fixed;
    inset: min(12vh, max(24px, 50vh - 320px)) 0 auto;
    z-index: var(--layer-dialog);
    display: flex;
    width: 540px;
    max-width: calc(100vw - 48px);
    max-height: max(76vh, min(640px, 100vh - 48px));
    margin-inline: auto;
    overflow: hidden;
    border-radius: var(--radius-lg);
    outline: none;
    background: var(--surface);
    box-shadow: var(--shadow);
  }

  .sm {
    width: 420px;
  }

  .lg {
    width: 800px;
  }

  .xl {
    width: 1100px;
  }

  .flush {
    height: 600px;
  }

  form {
    height: auto;
  }

  header {
    padding: var(--space-3) 48px var(--space-3) var(--space-4);
    border-bottom: var(--hairline);
    overflow-wrap: anywhere;
  }

  header :global(.dialog-title) {
    font-size: var(--text-lg);
    font-weight: 600;
  }

  .body {
    padding: var(--space-4);
    overflow: auto;
  }

  .body > :global(*) {
    flex-shrink: 0;
  }

  footer {
    justify-content: flex-end;
    padding: var(--space-3) var(--space-4);
    border-top: var(--hairline);
    background: var(--surface-sunken);
  }

  .close {
    position: absolute;
    top: 11px;
    right: var(--space-3);
  }
</style>
